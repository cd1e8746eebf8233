import{a as o}from"./chunk-MQ737L7S.js";import"./chunk-NU4IBXDG.js";export{o as ProgramTrouble};
