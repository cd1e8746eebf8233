import{a as o}from"./chunk-C5OMABU5.js";import"./chunk-F4PVQ3MD.js";import"./chunk-HA27NLMJ.js";export{o as Resume};
