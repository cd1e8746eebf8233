import{a as o}from"./chunk-DTTLGM4P.js";import"./chunk-ZAI6WCK6.js";import"./chunk-RJW7CDA7.js";export{o as TakeHomeDialog};
